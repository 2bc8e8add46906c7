# the site's
export OMPI_MCA_pml=ob1 OMPI_MCA_btl="tcp,self"
btl_tcp_rndv_eager_limit = 64k
mca:btl:tcp:param:btl_tcp_max_send_size:value:131072
mpirun -np 2 --mca btl_tcp_eager_limit 16384 -x 'UCX_TLS=rc' \
    ./a.out
